/* host.h - asking the JavaScript around this VM for what an operating system would do. worker.js answers. */
#pragma once

/* The first word names the request, and NULL follows the last. It blocks until the answer has come. */
int host_ask(const char *const words[]);

#define HOST_ASK(...) host_ask((const char *[]){__VA_ARGS__, NULL})
