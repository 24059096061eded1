"""Commands, their files, imports and confusable pairs."""
