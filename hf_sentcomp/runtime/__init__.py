"""Running a model on words. Nothing here imports PyTorch until a checkpoint has to be exported or put on a GPU."""
