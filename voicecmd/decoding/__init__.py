"""The decoding graph, its search, and confusable pairs."""
