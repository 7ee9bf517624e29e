/* Each character is one path through pairs of digits: 0 to 8 across its box, and up it. */
#include "lineart.h"

#include "slosh/table.h"

static const char *const paths[128] = {
    ['|'] = "4048",     ['_'] = "0181",     ['-'] = "0484",       ['/'] = "0088",
    ['\\'] = "0880",    ['('] = "80434588", [')'] = "00434508",   ['<'] = "802488",
    ['>'] = "006408",   ['V'] = "084088",   ['\''] = "4846",      ['`'] = "3866",
    [','] = "4230",     ['.'] = "4142",     ['+'] = "0484444048", ['='] = "0484",
    ['['] = "80404888", [']'] = "00404808", ['~'] = "0484",       ['^'] = "044884",
    ['"'] = "0787",     ['!'] = "4048",
};

bool lineart_has(uint32_t code)
{
    return code < COUNT(paths) && paths[code];
}

static Vec2 path_point(const char *digits)
{
    return vec2((digits[0] - '0') / 8.0f, (digits[1] - '0') / 4.0f);
}

float lineart_distance(uint32_t code, Vec2 at)
{
    float nearest = INFINITY;
    if (lineart_has(code))
        for (const char *digits = paths[code]; digits[2]; digits += 2)
            nearest =
                minf(nearest, segment_distance(at, path_point(digits), path_point(digits + 2)));
    return nearest;
}
