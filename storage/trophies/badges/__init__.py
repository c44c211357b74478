"""Who holds which badge, and the awarding of them."""
