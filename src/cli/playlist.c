/* Parses a list of modes and built-in scenes, such as "fire/candles,ink,sandbox/mill". */
#include "playlist.h"

#include "slosh/base/text.h"
#include "slosh/cli/lookup.h"

#include <string.h>

#define BLANKS " \t"

/* `word` is overwritten. A blank may stand for the slash, as it does on the command line. */
static bool parse_item(char *word, PlaylistItem *item, Error *error)
{
    char *scene = word + strcspn(word, "/" BLANKS);
    if (*scene)
        *scene++ = '\0';
    scene += strspn(scene, "/" BLANKS);
    if (!mode_lookup(word, &item->mode, error)) {
        item->mode = *scene ? -1 : lookup_mode_with_scene(/* first_mode */ 0, word);
        scene = word;
    }
    item->has_scene = *scene != '\0';
    return item->mode >= 0 &&
           (!item->has_scene || lookup_scene(item->mode, scene, &item->scene, error));
}

bool playlist_parse(Settings *settings, const char *text, Error *error)
{
    settings->playlist_count = 0;
    while (*(text += strspn(text, "," BLANKS))) {
        const int length = (int)strcspn(text, ",");
        char word[64] = "";
        text_append(word, sizeof word, "%.*s", length, text);
        for (size_t end = strlen(word); strchr(BLANKS, word[end - 1]);)
            word[--end] = '\0';
        if (settings->playlist_count == MAX_PLAYLIST_ITEMS)
            return error_bad_input(error, "a playlist may have at most %d items",
                                   MAX_PLAYLIST_ITEMS);
        if (!parse_item(word, &settings->playlist[settings->playlist_count++], error))
            return error_prefix(error, "playlist: ");
        text += length;
    }
    return settings->playlist_count > 0 ||
           error_bad_input(error, "playlist needs modes or scenes, such as fire/candles,ink");
}
