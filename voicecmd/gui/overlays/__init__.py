"""Windows that stay above the program being driven, and do not take its focus."""
