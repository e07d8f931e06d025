# The shipped model's stage after pruning. Imitation covers only the tagger's own mentions, so the re-typer
# needs UFET's noun phrases again.
format: 1
seed: 3
n_epochs: 1
encoder_rate: 3.0e-5
head_rate: 1.5e-4
short_window_share: 0.5
ultrafine_share: 1.0
losses: {ultrafine: 0.3}
data_note: The same labelled data as the initial model's.
