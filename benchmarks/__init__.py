"""Each module's `measure()` yields rows of what was measured, the result and the target."""
