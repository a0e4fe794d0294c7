/* Linked into compiled programs on Linux. If GRIDFUZZ_FORK is set, the process stops before any of
 * the program's own code, even its static constructors, and becomes a warm host. For each order on
 * standard input it forks, and the child goes on as the program. That saves loading and linking it.
 *
 * The protocol is described in process/host.rs. On any surprise the host exits, and the program
 * then runs in new processes. */

#ifdef __linux__

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
#include <ios>
#endif

/* All calls go through `syscall`, since a program may have its own `read`, `write` or `close`. */

static char order[1 << 14];

static void give_up(void) {
    syscall(SYS_exit_group, 0);
}

static void end_run(int status, const struct rusage *usage) {
    /* Processor time is the run's time only if it never slept. Its exit counts as one switch. */
    long seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    long microseconds = 1000000 * seconds + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
    struct {
        char mark[16];
        uint32_t status, signal, peak_kilobytes, microseconds;
    } message = {"\0gridfuzz-child", (uint32_t)WEXITSTATUS(status), (uint32_t)WTERMSIG(status),
                 (uint32_t)usage->ru_maxrss, usage->ru_nvcsw > 1 ? 0 : (uint32_t)microseconds};
    syscall(SYS_write, 1, &message, sizeof message);
}

/* Waits for an order, and puts its words in the place of the program's arguments. */
static void take_order(int count, char **arguments) {
    long length = 0;
    char *word = order;
    do {
        long more = syscall(SYS_read, 0, order + length, sizeof order - 1 - (size_t)length);
        if (more <= 0) give_up();
        length += more;
    } while (order[length - 1] != '\n');
    for (int index = 1; index < count; index++) {
        if (*word == '\n') give_up();
        arguments[index] = word;
        word += strlen(word) + 1;
    }
    if (*word != '\n') give_up();
}

/* In a new process, the dynamic loader leaves rubbish on the stack. A static program would find
 * zeros there, and so could pass although it forgets to clear a local array. */
__attribute__((noinline)) static void soil_stack(void) {
    volatile char rubbish[32 << 10];
    for (size_t index = 0; index < sizeof rubbish; index++) rubbish[index] = 0x5a;
}

__attribute__((constructor(101))) static void serve(int count, char **arguments) {
    struct rusage usage;
    int status = 0;

    if (!getenv("GRIDFUZZ_FORK")) return;
#ifndef __GLIBC__
    /* Only glibc gives a constructor the program's arguments. */
    give_up();
#endif
    unsetenv("GRIDFUZZ_FORK");
    unsetenv("LD_BIND_NOW");
#ifdef __cplusplus
    /* Setting up the standard streams takes a small program longer than its own work. */
    static std::ios_base::Init streams;
#endif
    /* Whatever a run leaves running then becomes our child, so that we can notice it. */
    syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
    soil_stack();
    memset(&usage, 0, sizeof usage);
    for (;;) {
        end_run(status, &usage);
        take_order(count, arguments);
        long child = fork();
        if (child == 0) break;
        if (child < 0 || syscall(SYS_wait4, child, &status, 0L, &usage) != child) give_up();
        if (syscall(SYS_wait4, -1L, NULL, (long)WNOHANG, NULL) >= 0) give_up();
    }
    /* The lowest free descriptor is that of standard input. */
    syscall(SYS_close, 0L);
    syscall(SYS_openat, (long)AT_FDCWD, "gridfuzz.stdin", (long)O_RDONLY);
}

#endif
