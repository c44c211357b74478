"""Tables, with their stakes, challenges and results."""
