"""See how diffusion on a graph works, and train a diffusion-convolutional network on it."""
