#ifndef HANDS_INPUT_H
#define HANDS_INPUT_H

#include "window.h"

void input_handle(struct request *request);
void input_handle_person(struct request *request);

/* Raises the epoch, and releases all. */
void input_interrupt(struct server *server);
void input_handle_interrupt(struct request *request);
void input_release_all(struct server *server);

/* Activates the window, and dismisses the menu of another that would keep the input from it. */
void input_focus(struct window *window);

#endif
