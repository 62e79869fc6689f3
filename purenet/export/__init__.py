"""The source compiler: the library, or a trained model, as one Python file."""
