"""What is written or drawn over the scene."""
