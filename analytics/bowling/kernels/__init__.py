"""The compiled side of bowling. The tests hold it to the rules layer."""
