# The shipped model's second stage. Most training documents fit in one window, so the first stage sees few links
# between windows.
format: 1
seed: 2
n_epochs: 1
encoder_rate: 2.0e-4
head_rate: 3.0e-4
short_window_share: 0.65
ultrafine_share: 1.0
data_note: The same data as the initial model's.
