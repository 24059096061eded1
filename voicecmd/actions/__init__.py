"""What commands do, with a back end per platform."""
