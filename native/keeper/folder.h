#ifndef HANDS_KEEPER_FOLDER_H
#define HANDS_KEEPER_FOLDER_H

/* `path` is a template for mkdtemp. Returns the code to exit with. */
int keep_folder(char *path);

#endif
