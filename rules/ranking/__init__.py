"""What results are worth: ratings, League points and badges."""
