/* Prints an exported header's layers as one line of JSON. It is both C and C++. */
#include <stdio.h>

static void print_level(const gulch_map* map) {
    printf("[");
    for (int index = 0; index < map->layer_count; ++index) {
        const gulch_layer* layer = &map->layers[index];
        printf("%s{\"name\": \"", index ? ", " : "");
        for (const char* letter = layer->name; *letter; ++letter)
            printf("%02x", (unsigned)(unsigned char)*letter);
        printf("\", \"type\": \"%s\", \"x\": %d, \"y\": %d, \"width\": %d, \"objects\": %d, \"data\": [", layer->type,
               layer->area.x, layer->area.y, layer->area.width, layer->object_count);
        for (int cell = 0; cell < layer->area.width * layer->area.height; ++cell)
            printf("%s%lu", cell ? "," : "", (unsigned long)layer->cells[cell]);
        printf("]}");
    }
    printf("]\n");
}
