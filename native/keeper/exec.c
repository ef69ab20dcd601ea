/* The programs that do not work under a tracer. */
#include "exec.h"

#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "proc.h"

static int open_program(pid_t pid, struct stat *status)
{
	char path[64];
	snprintf(path, sizeof(path), "/proc/%d/exe", pid);
	int file = open(path, O_RDONLY | O_CLOEXEC);
	*status = (struct stat){0};
	fstat(file, status);
	return file;
}

/* Where the process has the path that it was executed by. */
static unsigned long address_of_path(pid_t pid)
{
	Elf64_auxv_t vector[128] = {0}, *entry = vector;
	proc_read(pid, "auxv", (char *)vector, sizeof(vector) - sizeof(*vector));
	while (entry->a_type != AT_NULL && entry->a_type != AT_EXECFN) {
		entry++;
	}
	return entry->a_un.a_val;
}

/* A new program's stack starts with argc, argv and envp. Its first instructions become a call of execve. */
static void plant_execve(pid_t pid)
{
	struct user_regs_struct registers;
	struct iovec all = {&registers, sizeof(registers)};
	if (ptrace(PTRACE_GETREGSET, pid, NT_PRSTATUS, &all) < 0 || all.iov_len != sizeof(registers)) {
		return;
	}
#if defined(__x86_64__)
	unsigned long long *arguments[] = {&registers.rdi, &registers.rsi, &registers.rdx};
	const unsigned long stack = registers.rsp, start = registers.rip;
	const unsigned long code[] = {0xf4050f0000003bb8}; // mov $59, %eax; syscall; hlt
#elif defined(__aarch64__)
	/* The exec that is ending has yet to put its result in x0, so the path goes by way of x3. */
	unsigned long long *arguments[] = {&registers.regs[3], &registers.regs[1], &registers.regs[2]};
	const unsigned long stack = registers.sp, start = registers.pc;
	const unsigned long code[] = {0xd2801ba8aa0303e0, 0xd4000001}; // mov x0, x3; mov x8, #221; svc #0; udf
#else
#error "hands runs on x86-64 and arm64"
#endif
	*arguments[0] = address_of_path(pid);
	*arguments[1] = stack + sizeof(long);
	*arguments[2] = *arguments[1] + (ptrace(PTRACE_PEEKDATA, pid, stack, 0) + 1) * sizeof(long);
	for (size_t index = 0; index < sizeof(code) / sizeof(*code); index++) {
		ptrace(PTRACE_POKETEXT, pid, start + index * sizeof(*code), code[index]);
	}
	ptrace(PTRACE_SETREGSET, pid, NT_PRSTATUS, &all);
}

bool exec_repeat_if_privileged(pid_t pid)
{
	struct stat status;
	int file = open_program(pid, &status);
	bool is_privileged =
	    status.st_mode & (S_ISUID | S_ISGID) || fgetxattr(file, "security.capability", NULL, 0) > 0;
	close(file);
	if (is_privileged) {
		plant_execve(pid);
	}
	return is_privileged;
}

static bool has_any(const void *bytes, size_t size, const char *const *words)
{
	while (*words && !memmem(bytes, size, *words, strlen(*words))) {
		words++;
	}
	return *words != NULL;
}

static bool has_sanitizer_symbols(const char *image, size_t size)
{
	static const char *const SYMBOLS[] = {"__asan_init", "__lsan_init", "__hwasan_init", NULL};
	const Elf64_Ehdr *header = (const void *)image;
	if (size < sizeof(*header) || header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_shoff > size ||
	    header->e_shnum * sizeof(Elf64_Shdr) > size - header->e_shoff) {
		return false;
	}
	for (size_t index = 0; index < header->e_shnum; index++) {
		Elf64_Shdr section;
		memcpy(&section, image + header->e_shoff + index * sizeof(section), sizeof(section));
		if (section.sh_type == SHT_STRTAB && section.sh_offset <= size &&
		    section.sh_size <= size - section.sh_offset &&
		    has_any(image + section.sh_offset, section.sh_size, SYMBOLS)) {
			return true;
		}
	}
	return false;
}

static bool preloads_sanitizer(pid_t pid)
{
	static const char *const LIBRARIES[] = {"libasan.so", "liblsan.so", "libclang_rt.", NULL};
	static char variables[256 * 1024];
	const char *end = variables + proc_read(pid, "environ", variables, sizeof(variables));
	for (const char *each = variables; each < end; each += strlen(each) + 1) {
		if (strncmp(each, "LD_PRELOAD=", strlen("LD_PRELOAD=")) == 0) {
			return has_any(each, strlen(each), LIBRARIES);
		}
	}
	return false;
}

bool exec_has_leak_sanitizer(pid_t pid)
{
	struct stat status;
	int file = open_program(pid, &status);
	void *image = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
	close(file);
	bool is_built_in = image != MAP_FAILED && has_sanitizer_symbols(image, status.st_size);
	munmap(image, status.st_size);
	return is_built_in || preloads_sanitizer(pid);
}
