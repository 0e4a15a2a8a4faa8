"""What a shared host adds to the library: a process that trains, and a budget of memory."""
