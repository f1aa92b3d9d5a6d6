// Right programs, as contestants write them:  right PROBLEM < input
#include <cstdio>
#include <cstdlib>

const int DY[] = {1, 0, 0, -1, 1, 1, -1, -1, 2, 2, -2, -2};
const int DX[] = {0, 1, -1, 0, 2, -2, 2, -2, 1, -1, 1, -1};

struct State {
    short y, x, extra;
    int time;
};

const unsigned RING = 1 << 22;
State ring[RING];
unsigned head, tail;
int rows, cols, k;
char grid[1000][1002];
unsigned long long seen[1000][1000];  // a bit for each value of `extra`

bool inside(int y, int x) { return 0 <= y && y < rows && 0 <= x && x < cols; }

void push(int y, int x, int extra, int time, bool in_front = false) {
    if (seen[y][x] >> extra & 1) return;
    seen[y][x] |= 1ULL << extra;
    ring[(in_front ? --head : tail++) % RING] = {short(y), short(x), short(extra), time};
}

void push_all(char letter, int extra) {
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++)
            if (grid[y][x] == letter) push(y, x, extra, 0);
}

int number() {
    int value;
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

void read_grid() {
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < cols; x++)
            do grid[y][x] = char(getchar());
            while (grid[y][x] == ' ' || grid[y][x] == '\n' || grid[y][x] == '\r');
}

int day_and_night() {
    rows = number(), cols = number(), k = number(), read_grid();
    for (push(0, 0, 0, 1); head != tail;) {
        State s = ring[head++ % RING];
        if (s.y == rows - 1 && s.x == cols - 1) return s.time;
        int night = s.extra & 1;
        push(s.y, s.x, s.extra ^ 1, s.time + 1);
        for (int d = 0; d < 4; d++) {
            int y = s.y + DY[d], x = s.x + DX[d];
            if (!inside(y, x)) continue;
            if (grid[y][x] == '0') push(y, x, s.extra ^ 1, s.time + 1);
            else if (!night && s.extra / 2 < k) push(y, x, s.extra + 3, s.time + 1);
        }
    }
    return -1;
}

int keys_and_doors() {
    rows = number(), cols = number(), read_grid();
    for (push_all('0', 0); head != tail;) {
        State s = ring[head++ % RING];
        if (grid[s.y][s.x] == '1') return s.time;
        for (int d = 0; d < 4; d++) {
            int y = s.y + DY[d], x = s.x + DX[d];
            char tile = inside(y, x) ? grid[y][x] : '#';
            if (tile == '#' || ('A' <= tile && tile <= 'F' && !(s.extra >> (tile - 'A') & 1))) continue;
            push(y, x, tile >= 'a' ? s.extra | 1 << (tile - 'a') : s.extra, s.time + 1);
        }
    }
    return -1;
}

int knight_jumps() {
    k = number(), cols = number(), rows = number(), read_grid();
    for (push(0, 0, 0, 0); head != tail;) {
        State s = ring[head++ % RING];
        if (s.y == rows - 1 && s.x == cols - 1) return s.time;
        for (int d = 0; d < (s.extra < k ? 12 : 4); d++) {
            int y = s.y + DY[d], x = s.x + DX[d];
            if (inside(y, x) && grid[y][x] == '0') push(y, x, s.extra + (d >= 4), s.time + 1);
        }
    }
    return -1;
}

int fire() {
    const int FIRE = 0, RUNNER = 1;
    rows = number(), cols = number(), read_grid();
    for (push_all('F', FIRE), push_all('J', RUNNER); head != tail;) {
        State s = ring[head++ % RING];
        for (int d = 0; d < 4; d++) {
            int y = s.y + DY[d], x = s.x + DX[d];
            if (!inside(y, x)) {
                if (s.extra == RUNNER) return s.time + 1;
            } else if (grid[y][x] != '#' && !(seen[y][x] >> FIRE & 1)) {
                push(y, x, s.extra, s.time + 1);
            }
        }
    }
    return -1;
}

int fewest_walls() {
    cols = number(), rows = number(), read_grid();
    for (push(0, 0, 0, 0);;) {
        State s = ring[head++ % RING];
        if (s.y == rows - 1 && s.x == cols - 1) return s.time;
        for (int d = 0; d < 4; d++) {
            int y = s.y + DY[d], x = s.x + DX[d];
            if (inside(y, x)) push(y, x, 0, s.time + grid[y][x] - '0', grid[y][x] == '0');
        }
    }
}

int main(int, char** words) {
    int problem = atoi(words[1]);
    int answer = problem == 16933  ? day_and_night()
                 : problem == 1194 ? keys_and_doors()
                 : problem == 1600 ? knight_jumps()
                 : problem == 4179 ? fire()
                                   : fewest_walls();
    if (problem == 4179 && answer < 0) puts("IMPOSSIBLE");
    else printf("%d\n", answer);
}
