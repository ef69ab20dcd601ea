/*
 * A tracer sees a fatal signal before the kernel acts on it, while the stack is still there. That needs no
 * core file and nothing inside the app. The keeper is an ancestor, so Yama allows it too. See ptrace(2).
 */
#include "trace.h"

#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../stacks/stacks.h"
#include "exec.h"
#include "owner.h"
#include "proc.h"
#include "watch.h"

enum { MAX_TRACED = 512, MAX_REPORTED_THREADS = 128 };

/* A thread that waits for a disk cannot be stopped until that is over. All threads together get this long. */
enum { STOP_LIMIT_MS = 1000 };

static pid_t traced[MAX_TRACED];
static int traced_count;

static pid_t *find_traced(pid_t pid)
{
	for (int index = 0; index < traced_count; index++) {
		if (traced[index] == pid) {
			return &traced[index];
		}
	}
	return NULL;
}

bool trace_start(pid_t pid)
{
	const long options = PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC;
	if (find_traced(pid)) {
		return true;
	}
	if (traced_count == MAX_TRACED || ptrace(PTRACE_SEIZE, pid, 0, options) < 0) {
		return false;
	}
	traced[traced_count++] = pid;
	/* A thread that is not traced yet may start another. */
	for (bool has_new = true; has_new;) {
		pid_t threads[MAX_THREADS];
		has_new = false;
		for (int index = list_threads(pid, threads) - 1; index > 0; index--) {
			has_new |= ptrace(PTRACE_SEIZE, threads[index], 0, options) == 0;
		}
	}
	return true;
}

static void interrupt_threads(pid_t pid, pid_t except)
{
	pid_t threads[MAX_THREADS];
	for (int index = list_threads(pid, threads) - 1; index >= 0; index--) {
		if (threads[index] != except) {
			ptrace(PTRACE_INTERRUPT, threads[index], 0, 0);
		}
	}
}

void trace_stop(pid_t pid)
{
	pid_t *entry = find_traced(pid);
	if (!entry) {
		return;
	}
	*entry = traced[--traced_count];
	/* Only a thread that has stopped can be let go of, which trace_resume then does. */
	interrupt_threads(pid, 0);
}

/* The unwinder lies beside the keeper. It is loaded only now, since its libraries would slow every start. */
static void write_stacks(pid_t pid, const pid_t *threads, int count)
{
	char path[PATH_MAX] = "";
	const char name[] = "/hands-stacks.so";
	if (readlink("/proc/self/exe", path, sizeof(path) - sizeof(name)) < 0) {
		return;
	}
	strcpy(strrchr(path, '/'), name);
	void *library = dlopen(path, RTLD_NOW);
	__typeof__(stacks_write) *unwind = library ? dlsym(library, "stacks_write") : NULL;
	if (unwind) {
		unwind(OWNER, pid, threads, count);
	} else {
		dprintf(OWNER, "stack It cannot be read: %s\n", dlerror());
	}
}

static bool is_fatal_fault(pid_t pid, int signal)
{
	const unsigned faults = 1u << SIGSEGV | 1u << SIGABRT | 1u << SIGBUS | 1u << SIGILL | 1u << SIGFPE |
	                        1u << SIGTRAP | 1u << SIGSYS;
	return signal < 32 && faults >> signal & 1 && !is_caught_or_ignored(pid, signal);
}

void trace_resume(pid_t pid, pid_t thread, int status)
{
	const int event = status >> 16, signal = event ? 0 : WSTOPSIG(status);
	if (is_fatal_fault(pid, signal)) {
		/* Without a tracer, the other threads would not live to do any more, such as to exit with code 0. */
		interrupt_threads(pid, thread);
		dprintf(OWNER, "crashing %d %d\n", pid, signal);
		write_stacks(pid, &thread, 1);
		dprintf(OWNER, "backtrace %d\n", pid);
	}
	if (event == PTRACE_EVENT_EXEC && (exec_repeat_if_privileged(pid) || exec_has_leak_sanitizer(pid))) {
		trace_stop(pid);
		watch_process(pid);
	}
	if (!find_traced(pid)) {
		ptrace(PTRACE_DETACH, thread, 0, (long)signal);
	} else if (event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP) {
		/* A signal has stopped the whole process, which has to stay so until SIGCONT. */
		ptrace(PTRACE_LISTEN, thread, 0, 0);
	} else {
		ptrace(PTRACE_CONT, thread, 0, (long)signal);
	}
}

/* The news is left for the keeper's loop, which lets the thread go on. */
static bool has_stopped(pid_t thread)
{
	siginfo_t news = {0};
	return waitid(P_PID, thread, &news, WEXITED | WNOWAIT | WNOHANG) < 0 || news.si_pid != 0;
}

void trace_report_stacks(pid_t pid)
{
	pid_t threads[MAX_THREADS];
	const int listed = list_threads(pid, threads);
	int count = 0;
	for (int index = 0; index < listed && count < MAX_REPORTED_THREADS; index++) {
		ptrace(PTRACE_SEIZE, threads[index], 0, 0);
		if (ptrace(PTRACE_INTERRUPT, threads[index], 0, 0) == 0) {
			threads[count++] = threads[index];
		}
	}
	for (int index = 0, waited = 0; index < count; index++) {
		for (; waited < STOP_LIMIT_MS && !has_stopped(threads[index]); waited++) {
			usleep(1000);
		}
	}
	if (count > 0) {
		write_stacks(pid, threads, count);
	}
	dprintf(OWNER, "stacks %d\n", pid);
}
