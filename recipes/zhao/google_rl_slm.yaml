# Zhao, Luo and Aizawa (2018): REINFORCE with Evaluator-SLM on the Google corpus, by the paper's plain estimator.
base: google_bilstm.yaml
evaluator: google_slm.yaml
reinforce: {a: 2, b: 3, samples: 1, anchor: 0}
parser: stanza
train:
  - google/train_cased.jsonl.gz
  - {file: google/train_lowercased.jsonl.gz, format: google_copy}
arguments: {learning_rate: 1.0e-5, per_device_train_batch_size: 50, num_train_epochs: 1, weight_decay: 0}
small:
  parser: bundled
  reinforce: {samples: 4, evaluator_weight: 5}
  train: [{file: google/train_cased.jsonl.gz, rows: 5000}]
  arguments: {learning_rate: 5.0e-5, per_device_train_batch_size: 25, num_train_epochs: 2}
