"""The drawing kit. Sprites are drawn once, smoothly, and pictures are pasted together from them."""
