"""The game and the robber: their options, and one call of the kernel for each question."""
