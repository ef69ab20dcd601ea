/* Unwinds with elfutils, which needs no frame pointers and no debugger. The keeper loads this when it needs
 * it. */
#include "stacks.h"

#include <elfutils/libdwfl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 64 };

char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

struct walk {
	int output;
	Dwfl *process;
	int depth;
};

/* Names come from the app, and must not start a report of their own. */
static void write_name(int output, const char *before, const char *name)
{
	dprintf(output, "%s%.*s", before, (int)strcspn(name, "\r\n"), name);
}

static void write_place(int output, Dwfl_Module *module, Dwarf_Addr address)
{
	GElf_Off offset;
	GElf_Sym symbol;
	const char *function = dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL);
	char *readable =
	    function && strncmp(function, "_Z", 2) == 0 ? __cxa_demangle(function, NULL, NULL, NULL) : NULL;
	write_name(output, "", readable ? readable : function ? function : "??");
	free(readable);

	int number;
	Dwfl_Line *line = dwfl_module_getsrc(module, address);
	const char *source = line ? dwfl_lineinfo(line, NULL, &number, NULL, NULL, NULL) : NULL;
	if (source) {
		write_name(output, " at ", source);
		dprintf(output, ":%d", number);
		return;
	}
	/* This is the address that addr2line takes. */
	Dwarf_Addr bias = 0;
	dwfl_module_getelf(module, &bias);
	write_name(output, " in ", basename(dwfl_module_info(module, NULL, NULL, NULL, NULL, NULL, NULL, NULL)));
	dprintf(output, "+0x%" PRIx64, address - bias);
}

static int write_frame(Dwfl_Frame *frame, void *data)
{
	struct walk *walk = data;
	Dwarf_Addr address;
	bool is_innermost;
	if (!dwfl_frame_pc(frame, &address, &is_innermost)) {
		return DWARF_CB_ABORT;
	}
	if (walk->depth == MAX_FRAMES) {
		dprintf(walk->output, "stack   (further frames are left out)\n");
		return DWARF_CB_ABORT;
	}
	/* A return address may already lie in the next line or function. */
	address -= !is_innermost;
	dprintf(walk->output, "stack   #%d ", walk->depth++);
	Dwfl_Module *module = dwfl_addrmodule(walk->process, address);
	if (module) {
		write_place(walk->output, module, address);
	} else {
		dprintf(walk->output, "0x%" PRIx64, address);
	}
	dprintf(walk->output, "\n");
	return DWARF_CB_OK;
}

static void write_heading(int output, pid_t pid, pid_t thread)
{
	char path[64], name[32] = "";
	snprintf(path, sizeof(path), "/proc/%d/comm", thread);
	FILE *file = fopen(path, "re");
	if (file) {
		(void)!fgets(name, sizeof(name), file);
		fclose(file);
	}
	write_name(output, thread == pid ? "stack Main thread \"" : "stack Thread \"", name);
	dprintf(output, "\":\n");
}

void stacks_write(int output, pid_t pid, const pid_t *threads, int count)
{
	static const Dwfl_Callbacks CALLBACKS = {.find_elf = dwfl_linux_proc_find_elf,
	                                         .find_debuginfo = dwfl_standard_find_debuginfo};
	/* With it, symbols would be fetched from the network while the app waits. */
	unsetenv("DEBUGINFOD_URLS");
	Dwfl *process = dwfl_begin(&CALLBACKS);
	bool is_readable = process && dwfl_linux_proc_report(process, pid) == 0 &&
	                   dwfl_report_end(process, NULL, NULL) == 0 &&
	                   dwfl_linux_proc_attach(process, pid, true) == 0;
	for (int index = 0; index < count; index++) {
		struct walk walk = {output, process, 0};
		write_heading(output, pid, threads[index]);
		if (is_readable) {
			dwfl_getthread_frames(process, threads[index], write_frame, &walk);
		}
		if (walk.depth == 0) {
			dprintf(output, "stack   (its stack cannot be read)\n");
		}
	}
	dwfl_end(process);
}
