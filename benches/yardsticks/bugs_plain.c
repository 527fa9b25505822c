/* The yardstick for bug throughput: the bugs' rules as one plain loop.
 *
 *   cc -O3 -march=native bugs_plain.c -o bugs_plain
 *   ./bugs_plain WIDTH HEIGHT BUGS TICKS SUSTENANCE
 *
 * It eats a noise picture, starting with BUGS bugs, which is also the most allowed,
 * at one move a tick, and prints one JSON line. Only the ticks are timed.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REPRODUCTION = 2000, CULL_EVERY = 900, GOOD_MEAL = 192 };

typedef struct {
    int32_t x, y, reserve, eaten;
    uint8_t heading, scout;
} Bug;

static const int DX[8] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int DY[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static uint64_t rng = 1;
static int width, height;
static uint32_t *picture;

static uint32_t random32(void) {
    rng = rng * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(rng >> 32);
}

static int wrap(int v, int size) { return v < 0 ? size - 1 : v == size ? 0 : v; }

static int calories(uint32_t rgb) { return (rgb & 255) + (rgb >> 8 & 255) + (rgb >> 16 & 255); }

static uint32_t *neighbour(const Bug *bug, int heading) {
    return &picture[(size_t)wrap(bug->y + DY[heading], height) * width + wrap(bug->x + DX[heading], width)];
}

static Bug hatch(int x, int y, int reserve) {
    return (Bug){x, y, reserve, 0, random32() >> 29, random32() % 10 == 0};
}

static int next_heading(const Bug *bug) {
    int first = random32() >> 29, best = first, most = 0;
    if (!bug->scout) return first;
    if (calories(*neighbour(bug, bug->heading)) >= GOOD_MEAL && random32() >> 29) return bug->heading;
    for (int turn = 0; turn < 8; turn++) {
        int heading = (first + turn) & 7, meal = calories(*neighbour(bug, heading));
        if (meal > most) most = meal, best = heading;
    }
    return most == 0 && random32() >> 29 ? bug->heading : best;
}

static int most_productive_first(const void *a, const void *b) {
    int32_t p = ((const Bug *)a)->eaten, q = ((const Bug *)b)->eaten;
    return (p < q) - (p > q);
}

int main(int argc, char **argv) {
    if (argc != 6) return fprintf(stderr, "usage: %s WIDTH HEIGHT BUGS TICKS SUSTENANCE\n", argv[0]), 2;
    width = atoi(argv[1]), height = atoi(argv[2]);
    int limit = atoi(argv[3]), ticks = atoi(argv[4]), sustenance = atoi(argv[5]), count = 0;
    picture = malloc((size_t)width * height * sizeof *picture);
    Bug *bugs = malloc((size_t)limit * sizeof *bugs);
    if (!picture || !bugs) return fprintf(stderr, "out of memory\n"), 2;
    for (size_t i = 0; i < (size_t)width * height; i++) picture[i] = random32() >> 8;
    while (count < limit) bugs[count++] = hatch(random32() % width, random32() % height, REPRODUCTION / 2);

    long long moves = 0, total = 0;
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int tick = 1; tick <= ticks; tick++) {
        for (int i = count - 1; i >= 0; i--, moves++) {
            Bug *bug = &bugs[i];
            bug->heading = next_heading(bug);
            uint32_t *pixel = neighbour(bug, bug->heading);
            bug->x = wrap(bug->x + DX[bug->heading], width);
            bug->y = wrap(bug->y + DY[bug->heading], height);
            int meal = calories(*pixel);
            *pixel = 0;
            total += meal, bug->eaten += meal, bug->reserve += meal - sustenance;
            if (bug->reserve < 0) {
                *bug = bugs[--count];
            } else if (bug->reserve >= REPRODUCTION && count < limit) {
                bug->reserve /= 2;
                bugs[count++] = hatch(bug->x, bug->y, bug->reserve);
            }
        }
        if (count == 0) {
            sustenance = sustenance * 9 / 10;
            bugs[count++] = hatch(random32() % width, random32() % height, REPRODUCTION / 2);
        }
        if (tick % CULL_EVERY == 0) {
            if (count * 5LL >= limit * 4LL) {
                qsort(bugs, count, sizeof *bugs, most_productive_first);
                count -= count / 5;
            }
            for (int i = 0; i < count; i++) bugs[i].eaten = 0;
        }
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    double seconds = end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9;
    printf("{\"moves\": %lld, \"population\": %d, \"calories_eaten\": %lld, \"step_seconds\": %.6f, \"ns_per_move\": %.2f}\n",
           moves, count, total, seconds, seconds * 1e9 / moves);
    return 0;
}
