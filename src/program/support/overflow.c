/* Linked into C and C++ programs, to tell a stack overflow from other segmentation faults. */

#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The environment lies above the first frame, and one large frame can jump far past the end. */
#define SLACK_ABOVE ((uintptr_t)256 << 10)
#define SLACK_BELOW ((uintptr_t)120 << 20)

static uintptr_t stack_end;
static char handler_stack[1 << 16];

static void report_overflow(int number, siginfo_t *info, void *context) {
    static const char message[] = "the program has overflowed its stack\n";
    uintptr_t address = (uintptr_t)info->si_addr;
    (void)context;
    if (address < stack_end + SLACK_ABOVE && address > stack_end - SLACK_BELOW) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
    }
    raise(number);
}

__attribute__((constructor)) static void watch_stack(void) {
    struct rlimit limit;
    struct sigaction action;
    stack_t stack;

    getrlimit(RLIMIT_STACK, &limit);
    stack_end = (uintptr_t)&limit - limit.rlim_cur;

    memset(&stack, 0, sizeof stack);
    stack.ss_sp = handler_stack;
    stack.ss_size = sizeof handler_stack;
    sigaltstack(&stack, NULL);

    memset(&action, 0, sizeof action);
    action.sa_sigaction = report_overflow;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}
