"""Tests that need an outside tool. Each skips, with the reason, when its tool is absent."""
