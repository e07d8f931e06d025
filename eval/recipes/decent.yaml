# DECENT at its published size, for `python -m eval.decent`. It needs a GPU.
format: 1
encoder: {name: FacebookAI/roberta-large, adapter_rank: null}  # The paper's smaller variant uses roberta-base.
hidden_width: null  # null is four times the encoder's width, as in the authors' code.
dropout: 0.5
n_epochs: 500
batch_size: 16
encoder_rate: 5.0e-6
head_rate: 5.0e-4
output_rate: null  # For the head's last layer. null is head_rate.

# The paper's ablations.
n_negatives: 31         # 1 is "no oversampling".
cross_attention: true
unseen_negatives: true  # false draws negatives only from the labels that training uses.

# true departs from the paper, to learn more from each step: a mention meets all of the batch's positives
# and n_negatives that the batch shares.
shared_labels: false
# true departs from it too, to save time: a label's states are its untuned subword embeddings.
frozen_labels: false
# true adds the mention's mean state to its marker's, which a short run cannot teach to gather it.
pooled_mention: false
