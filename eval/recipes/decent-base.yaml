# DECENT on roberta-base, in a tenth of the paper's epochs. decent.yaml says what each setting means.
format: 1
encoder: {name: FacebookAI/roberta-base, adapter_rank: null}
hidden_width: null
dropout: 0.5
n_epochs: 50
batch_size: 16
encoder_rate: 2.0e-5
head_rate: 5.0e-4
n_negatives: 512
cross_attention: true
unseen_negatives: true
shared_labels: true
