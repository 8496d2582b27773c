/* The real window under Xvfb, with GTK's cairo renderer. */
#pragma once

/* Opens the large map at `path`, and times that, a few frames, and doing nothing. */
void bench_window(const char *path, int width, int height);
