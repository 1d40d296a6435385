"""The inner loops, written in C++."""
