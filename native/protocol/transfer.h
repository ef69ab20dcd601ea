/* How the clipboard's content gets from a client of the seat protocol to apps, and back. */
#ifndef HANDS_TRANSFER_H
#define HANDS_TRANSFER_H

#include "request.h"

/* Opens `params.files`, and gives the descriptor for each type. NULL once the request has been refused. */
json_t *transfer_open_files(struct request *request);
void transfer_close_files(json_t *files);

/* Takes the pipe, and fills it without blocking. The files may be closed at once. */
void transfer_send(struct endpoint *endpoint, json_t *files, const char *type, int pipe);
void transfers_cancel(struct endpoint *endpoint);

/* Answers the request with a pipe, and gives the end to write to, or -1. */
int transfer_reply_with_pipe(struct request *request);

#endif
