// Three puzzles as a contestant writes them: std::queue, and an array or a hash set of the states
// seen. Each takes rows * cols letters, and returns the fewest moves or -1.
#include <cstdint>
#include <cstring>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <vector>

namespace {
const int MOVES[12][2] = {{1, 0},  {0, -1},  {0, 1}, {-1, 0}, {2, -1},  {2, 1},
                          {1, -2}, {-1, -2}, {1, 2}, {-1, 2}, {-2, -1}, {-2, 1}};

struct Board {
    const char* cells;
    int rows, cols;
    char at(int row, int col) const {
        return row < 0 || row >= rows || col < 0 || col >= cols ? '#' : cells[row * cols + col];
    }
    int find(char letter) const { return std::strchr(cells, letter) - cells; }
};
}  // namespace

extern "C" int keys(const char* cells, int rows, int cols) {
    Board board{cells, rows, cols};
    std::vector<char> seen(64 * rows * cols);
    std::queue<std::tuple<int, int, int, int>> queue;
    queue.push({board.find('0') / cols, board.find('0') % cols, 0, 0});
    for (; !queue.empty(); queue.pop()) {
        auto [row, col, held, length] = queue.front();
        for (int move = 0; move < 4; move++) {
            int y = row + MOVES[move][0], x = col + MOVES[move][1];
            char tile = board.at(y, x);
            if (tile == '1') return length + 1;
            if (tile == '#' || (tile >= 'A' && tile <= 'F' && !(held & 1 << (tile - 'A')))) continue;
            int now = tile >= 'a' ? held | 1 << (tile - 'a') : held;
            char& mark = seen[(now * rows + y) * cols + x];
            if (!mark) mark = 1, queue.push({y, x, now, length + 1});
        }
    }
    return -1;
}

extern "C" int knight(const char* cells, int rows, int cols, int jumps) {
    Board board{cells, rows, cols};
    std::vector<char> seen((jumps + 1) * rows * cols);
    std::queue<std::tuple<int, int, int, int>> queue;
    queue.push({0, 0, jumps, 0});
    for (; !queue.empty(); queue.pop()) {
        auto [row, col, left, length] = queue.front();
        for (int move = 0; move < (left ? 12 : 4); move++) {
            int y = row + MOVES[move][0], x = col + MOVES[move][1], now = left - (move >= 4);
            if (board.at(y, x) == '#') continue;
            if (y == rows - 1 && x == cols - 1) return length + 1;
            char& mark = seen[(now * rows + y) * cols + x];
            if (!mark) mark = 1, queue.push({y, x, now, length + 1});
        }
    }
    return -1;
}

// For up to 58 cells: a state is a bit for each box, and six more for the keeper.
extern "C" int sokoban(const char* cells, int rows, int cols) {
    Board board{cells, rows, cols};
    auto bit = [&](int row, int col) { return uint64_t(64) << (row * cols + col); };
    uint64_t first = 0, goals = 0;
    for (int cell = 0; cell < rows * cols; cell++) {
        if (cells[cell] == '$') first |= bit(0, cell);
        if (cells[cell] == '.') goals |= bit(0, cell);
    }
    std::unordered_set<uint64_t> seen;
    std::queue<std::tuple<int, int, uint64_t, int>> queue;
    queue.push({board.find('@') / cols, board.find('@') % cols, first, 0});
    for (; !queue.empty(); queue.pop()) {
        auto [row, col, boxes, length] = queue.front();
        for (int move = 0; move < 4; move++) {
            int down = MOVES[move][0], right = MOVES[move][1], y = row + down, x = col + right;
            if (board.at(y, x) == '#') continue;
            uint64_t now = boxes;
            if (now & bit(y, x)) {
                if (board.at(y + down, x + right) == '#' || now & bit(y + down, x + right)) continue;
                now ^= bit(y, x) | bit(y + down, x + right);
            }
            if (now == goals) return length + 1;
            if (seen.insert(now | (y * cols + x)).second) queue.push({y, x, now, length + 1});
        }
    }
    return -1;
}
