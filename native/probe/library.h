#ifndef HANDS_LIBRARY_H
#define HANDS_LIBRARY_H

#include <dlfcn.h>
#include <stdbool.h>

/* For the few symbols by which the probe gets into an app. All others are hidden. */
#define EXPORTED __attribute__((visibility("default")))

/* A handle of the loaded library whose file name starts like that, or NULL. It never loads one. */
void *library_find(const char *name);

/* Stores the address of a symbol in a function pointer. False if the library lacks it. */
bool library_bind(void *library, const char *symbol, void *function);

/* A program may have its own copy of a library's variable, which is then the one in use. */
void *library_variable(void *library, const char *symbol);

/*
 * A list of functions is a macro that calls its argument with the result, the name and the parameters of
 * each. With these it declares pointers, and binds them in a function that has `library` and `is_complete`.
 */
#define DECLARE_FUNCTION(result, name, ...) result (*name)(__VA_ARGS__);
#define BIND_FUNCTION(symbol, pointer) is_complete &= library_bind(library, symbol, &(pointer));

#endif
