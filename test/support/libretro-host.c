/* Usage: libretro-host CORE ROM FRAMES OUT. Writes every frame to OUT as 32-bit XRGB, row by row. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SYSTEM_FOLDER = 9, PIXEL_FORMAT = 10, VARIABLE = 15, LOG = 27, SAVE_FOLDER = 31, XRGB8888 = 1 };
struct variable { const char *key, *value; };
struct game { const char *path; const void *data; size_t size; const char *meta; };

static FILE *out;
static char rom[1 << 24];

static void ignore(void) {}
static size_t zero(void) { return 0; }

static bool environment(unsigned command, void *data) {
  struct variable *variable = data;
  switch (command) {
    case SYSTEM_FOLDER:
    case SAVE_FOLDER: *(const char **)data = "."; return true;
    case PIXEL_FORMAT: return *(int *)data == XRGB8888;
    case LOG: *(void (**)(void))data = ignore; return true;
    case VARIABLE:
      variable->value = strcmp(variable->key, "vb_anaglyph_preset") ? NULL : "red & blue";
      return variable->value != NULL;
    default: return false;
  }
}

static void video(const char *pixels, unsigned width, unsigned height, size_t pitch) {
  for (unsigned y = 0; y < height; y++) fwrite(pixels + y * pitch, 4, width, out);
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  void *core = dlopen(argv[1], RTLD_NOW);
  FILE *in = fopen(argv[2], "rb");
  out = fopen(argv[4], "wb");
  if (!core || !in || !out) return 1;
#define SET(name, callback) ((void (*)(void *))dlsym(core, "retro_set_" name))(callback)
#define RUN(name) ((void (*)(void))dlsym(core, name))()
  SET("environment", environment);
  SET("video_refresh", video);
  SET("audio_sample", ignore);
  SET("audio_sample_batch", zero);
  SET("input_poll", ignore);
  SET("input_state", zero);
  RUN("retro_init");
  struct game game = { argv[2], rom, fread(rom, 1, sizeof rom, in), NULL };
  if (!((bool (*)(struct game *))dlsym(core, "retro_load_game"))(&game)) return 1;
  for (int frames = atoi(argv[3]); frames > 0; frames--) RUN("retro_run");
  return fclose(out);
}
