#ifndef HANDS_GUARD_H
#define HANDS_GUARD_H

#include "toolkit.h"

#include <stdint.h>

struct client;

enum guard_state { DISARMED, EXPECTS_PRESS, EXPECTS_RELEASE, EXPECTS_KEY, DROPS_BUTTONS, DROPS_KEYS };

/* Judges the next press or key before the app gets it. */
struct guard {
	enum guard_state state;
	struct client *client;
	/* Of the node that the input is meant for. It is looked up anew, as the widget may have gone by then. */
	char path[PATH_SIZE];
	bool is_passive;
	/* A bit for each button whose press was dropped, and whose release must be too. */
	uint32_t dropped_buttons;
};

/* Writes to the client's answer what would become of the input. If it would arrive, `arms` guards it. */
void guard_plan(struct client *client, const char *path, const struct input *input, bool is_passive,
                bool arms);

/* Whether `guard_drops` could do anything, so that other events cost next to nothing. */
bool guard_is_active(const struct server *server);

/* A shortcut has taken the key that was expected, so it must not be sent again. */
void guard_note_shortcut(struct server *server);

/* Whether the toolkit has to keep this event from the app. Modifier keys are never to be passed here. */
bool guard_drops(struct server *server, const struct input *input);

void guard_forget_client(struct client *client);

#endif
