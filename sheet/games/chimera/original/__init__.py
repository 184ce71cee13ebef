"""What Chimera has and its conversion does not: Might and Endurance, the dying rolls and the chosen severe wound."""
