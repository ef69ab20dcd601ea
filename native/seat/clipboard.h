#ifndef HANDS_CLIPBOARD_H
#define HANDS_CLIPBOARD_H

#include "window.h"

void clipboard_init(struct server *server);
/* Takes out what a person has put there, and brings back what they have put aside. */
void clipboard_forget_person(struct server *server);
void clipboard_handle_types(struct request *request);
void clipboard_handle_read(struct request *request);
void clipboard_handle_write(struct request *request);

#endif
