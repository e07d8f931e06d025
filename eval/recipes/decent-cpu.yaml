# DECENT on roberta-base, cut down to train on two cores. decent.yaml says what each setting means.
format: 1
encoder: {name: FacebookAI/roberta-base, n_layers: 10, n_frozen_layers: 5, adapter_rank: 16, adapter_alpha: 32, dropout: 0}
hidden_width: 512
dropout: 0.3
n_epochs: 12
batch_size: 16
encoder_rate: 5.0e-4
head_rate: 1.0e-3
output_rate: 1.0e-2
n_negatives: 400
cross_attention: true
unseen_negatives: true
shared_labels: true
frozen_labels: true
pooled_mention: true
