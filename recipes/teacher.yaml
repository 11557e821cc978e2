# Twelve layers that learn syntax from the treebanks, to label the sentences of bundled.yaml.
base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
syntax: true
vocabulary: 38000
dropout: 0.0
unpunctuated: 0.03
head_learning_rate: 1.5e-3
train:
  - {file: ud/en_ewt-ud-train.conllu.gz, format: treebank, repeat: 5}
  - {file: ud/ru_taiga-ud-train.conllu.gz, format: treebank, repeat: 5}
  - {file: ud/ru_taiga-ud-dev.conllu.gz, format: treebank, repeat: 5}
  - {file: ud/ru_taiga-ud-test.conllu.gz, format: treebank, repeat: 5}
  - {file: ud/ru_gsd-ud-dev.conllu.gz, format: treebank, repeat: 8}
  - {file: ud/ru_gsd-ud-test.conllu.gz, format: treebank, repeat: 8}
  - {file: google/train_cased.jsonl.gz}
  - {file: google/train_lowercased.jsonl.gz, format: google_copy, rows: 10000}
  - {file: russian/headlines.jsonl.gz, max_rate: 0.8, repeat: 3}
  - {file: russian/rewrites.jsonl.gz, max_rate: 0.7, repeat: 3}
  - {file: russian/rewrites.jsonl.gz, light: true}
  - {file: clarke/written_train.jsonl, light: true, repeat: 3}
  - {file: clarke/broadcast_train.jsonl, light: true, repeat: 3}
dev: [google/dev.jsonl, russian/dev.jsonl]
arguments:
  learning_rate: 1.5e-4
  num_train_epochs: 1
  per_device_train_batch_size: 40
  eval_steps: 0.25
