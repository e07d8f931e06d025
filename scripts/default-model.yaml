# The shipped model's first stage; scripts/train-default-model.sh passes the data.
format: 1
model:
  encoder:
    name: FacebookAI/roberta-base
    n_layers: 10
    n_frozen_layers: 4
    adapter_rank: 32
    adapter_alpha: 48
seed: 1
n_epochs: 5
encoder_rate: 6.0e-4
head_rate: 6.0e-4
data_note: |
  - **finenews train**, in the RUFES 2020 ontology. Its labels are **model-labelled**: they are not NIST's gold,
    and scores against them are not comparable with TAC's. Its text:
    - Wikinews contributors, CC BY 2.5: 327 documents, 77 of them through MEANTIME (CC BY 4.0) and 35 through GUM
    - Wikipedia and Wikivoyage contributors, CC BY-SA: 166 documents, through Re-DocRED and GUM
    - other GUM documents, CC BY 4.0: 5
    - the Groningen Meaning Bank, mostly Voice of America, public domain: 215
    - model-written fiction that covers the rare types: 204
  - **UFET's crowd training split** and label list (Choi, Levy, Choi and Zettlemoyer 2018), labelled by their crowd
    workers. It states no licence.
  - The base encoder, RoBERTa (Liu et al. 2019, MIT licence), is not part of this folder.
