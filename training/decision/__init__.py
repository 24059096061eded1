"""The decision: trials made from held-out speakers, and the network fitted on them."""
