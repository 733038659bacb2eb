"""The laboratory in the window: instruments, steering, frames and the notebook."""
