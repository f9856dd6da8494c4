"""Exact analysis of any `Game`. Nothing here knows a particular one."""
