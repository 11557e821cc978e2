"""The PyTorch network that scores and parses words, and its export."""

# Importing transformers registers the model, which imports the modules here: it must not begin inside one of them.
import transformers  # noqa: F401
