/* A whole game on libchamfer-tmx and SDL2. The arrows walk, Space jumps and Enter talks.
 *
 *     cc sdl-game.c -o sdl-game $(pkg-config --cflags --libs chamfer-tmx sdl2)
 *     ./sdl-game MAP [SCRIPT]
 *
 * With a script of lines "TICKS DX DY [jump] [action]", it plays that and prints where it ends. */
#include <SDL.h>
#include <chamfer/outline.h>
#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/file.h>
#include <chamfer/tmx/level.h>
#include <stdio.h>

enum {
    WIDTH = 800,
    HEIGHT = 600,
    MAX_SHOWN = 256
};

typedef struct {
    const chf_level *level;
    chf_world *world;
    chf_outline *outline;
    SDL_Window *window;
    SDL_Renderer *renderer;
} Game;

static void tick(Game *game, chf_input *input)
{
    chf_world_tick(game->world, input, NULL);
    input->jump = input->action = false;
    for (int32_t i = 0; i < chf_world_started_count(game->world); i++)
        SDL_SetWindowTitle(game->window,
                           game->level->origins[chf_world_started(game->world, i)].message);
}

static void draw_walls(Game *game, chf_rect view)
{
    const chf_grid *grid = chf_world_grid(game->world);
    const int32_t width = chf_grid_cell_width(grid);
    const int32_t height = chf_grid_cell_height(grid);
    const chf_area cells = {chf_floor_div(view.x, width), chf_floor_div(view.y, height),
                            view.width / width + 2, view.height / height + 2};
    size_t count;
    const chf_edge *edges = chf_outline_edges(game->outline, cells, &count);
    SDL_SetRenderDrawColor(game->renderer, 220, 220, 230, 255);
    for (size_t i = 0; i < count; i++)
        SDL_RenderDrawLine(game->renderer, edges[i].from.x - view.x, edges[i].from.y - view.y,
                           edges[i].to.x - view.x, edges[i].to.y - view.y);
}

static void draw_body(Game *game, chf_rect view, int32_t index)
{
    const chf_body body = chf_world_body(game->world, index);
    const chf_rect box = body.mover.box;
    const SDL_Rect shown = {box.x - view.x, box.y - view.y - (int)body.z, box.width, box.height};
    SDL_SetRenderDrawColor(game->renderer, index ? 90 : 255, 160, index ? 230 : 60, 255);
    SDL_RenderFillRect(game->renderer, &shown);
}

static void draw(Game *game)
{
    const chf_rect player = chf_world_body(game->world, 0).mover.box;
    const chf_rect view = {player.x - WIDTH / 2, player.y - HEIGHT / 2, WIDTH, HEIGHT};
    SDL_SetRenderDrawColor(game->renderer, 30, 32, 40, 255);
    SDL_RenderClear(game->renderer);
    draw_walls(game, view);
    int32_t shown[MAX_SHOWN];
    const int32_t count = chf_world_find(game->world, view, shown, MAX_SHOWN);
    for (int32_t i = 0; i < MIN(count, MAX_SHOWN); i++)
        draw_body(game, view, shown[i]);
    draw_body(game, view, 0);
    SDL_RenderPresent(game->renderer);
}

static void play(Game *game)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const Uint64 start = SDL_GetTicks64();
    for (chf_input input = {0};; SDL_Delay(4)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT)
                return;
            if (event.type == SDL_KEYDOWN && !event.key.repeat) {
                input.jump |= event.key.keysym.sym == SDLK_SPACE;
                input.action |= event.key.keysym.sym == SDLK_RETURN;
            }
        }
        input.dx = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
        input.dy = keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP];
        const int64_t due = (int64_t)(SDL_GetTicks64() - start) * CHF_TICKS_PER_SECOND / 1000;
        while (chf_world_clock(game->world) < due)
            tick(game, &input);
        draw(game);
    }
}

static void replay(Game *game, const char *script)
{
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *rest;
        long ticks = strtol(*line, &rest, 10);
        chf_input input = {.jump = strstr(rest, "jump"), .action = strstr(rest, "action")};
        input.dx = g_ascii_strtod(rest, &rest);
        input.dy = g_ascii_strtod(rest, &rest);
        for (; ticks > 0; ticks--)
            tick(game, &input);
        draw(game);
    }
    const chf_body player = chf_world_body(game->world, 0);
    printf("%" G_GINT64_FORMAT " %d %d %g\n", chf_world_clock(game->world), player.mover.box.x,
           player.mover.box.y, player.z);
}

static int fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    return 2;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3)
        return fail("Usage: sdl-game MAP [SCRIPT]");
    g_autoptr(GError) error = NULL;
    g_autofree char *script = NULL;
    g_autoptr(chf_map) map = chf_map_load(argv[1], &error);
    g_autoptr(chf_collision) walls = map ? chf_collision_new(map, NULL, &error) : NULL;
    if (!walls || (argc == 3 && !g_file_get_contents(argv[2], &script, NULL, &error)))
        return fail(error->message);
    g_autoptr(chf_level) level = chf_level_new(map);
    if (level->fault_count > 0)
        return fail(level->faults[0].message);
    g_autoptr(chf_world) world = chf_level_new_world(level, chf_collision_grid(walls), NULL);

    Game game = {level, world, chf_outline_new(chf_collision_grid(walls)), NULL, NULL};
    if (!world || !game.outline)
        return fail("Out of memory");
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &game.window, &game.renderer) != 0)
        return fail(SDL_GetError());
    SDL_SetWindowTitle(game.window, "Chamfer");
    if (script)
        replay(&game, script);
    else
        play(&game);
    chf_outline_free(game.outline);
    SDL_Quit();
    return 0;
}
