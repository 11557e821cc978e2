# Zhao, Luo and Aizawa (2018): REINFORCE with Evaluator-LM on Gigaword, by the paper's plain estimator.
base: gigaword_bilstm.yaml
evaluator: gigaword_lm.yaml
reinforce: {a: 2, b: 2, samples: 1, anchor: 0}
parser: stanza
train: [{file: gigaword/train.jsonl.gz, format: gigaword}]
arguments: {learning_rate: 1.0e-5, per_device_train_batch_size: 50, num_train_epochs: 1, weight_decay: 0}
small:
  parser: bundled
  reinforce: {samples: 4, evaluator_weight: 5}
  train: [{file: gigaword/train.jsonl.gz, format: gigaword, rows: 5000}]
  arguments: {learning_rate: 2.0e-4, per_device_train_batch_size: 25, num_train_epochs: 3}
