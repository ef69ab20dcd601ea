#ifndef HANDS_IME_H
#define HANDS_IME_H

#include "server.h"

/* Tells each app's text input which surface has the keyboard. */
void ime_refocus(struct server *server);

/* Shows `preedit` in place of the last one, after inserting `commit`. False if no text input is enabled. */
bool ime_send(struct server *server, const char *commit, const char *preedit);

#endif
