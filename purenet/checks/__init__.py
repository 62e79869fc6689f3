"""What a caller may hand in, and the names of types. There is no maths here."""
