/* A side's half of the line protocol by which programs take turns; ../README.md defines it. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double TURN_NS = 1e6, WARM_UP_NS = 2e7;
/* A call this long loses a negligible share of its time to cold caches. */
static const double LONG_CALL_NS = 5e7;

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}

/* Makes that many calls, and returns the nanoseconds that they took. */
typedef double (*timed_calls)(void *context, long calls);

/* Offers a figure, and answers each turn with the mean time of `least` calls or more. */
static void serve(const char *name, const char *op, long least, timed_calls run, void *context) {
    char line[16];
    double typical = 0;
    printf("%s %s\n", name, op);
    while (!fflush(stdout) && fgets(line, sizeof line, stdin) && strcmp(line, "next\n")) {
        if (strcmp(line, "turn\n")) {
            fputs("an unknown line on standard input; expected \"turn\" or \"next\"\n", stderr);
            exit(1);
        }
        if (!typical) {
            double spent = 0;
            for (long calls = 1; spent < WARM_UP_NS; calls *= 2) {
                spent = run(context, calls);
                typical = spent / calls;
            }
        }
        long filling = (long)(TURN_NS / typical) + 1, calls = filling > least ? filling : least;
        /* The other sides have emptied the caches. */
        if (typical < LONG_CALL_NS) {
            run(context, (calls + 7) / 8);
        }
        printf("%.3f\n", run(context, calls) / calls);
    }
}
