/* Builds a Chipmunk space from lines "loops N X Y..." and "convex N X Y...", and casts each
 * "line X1 Y1 X2 Y2" in it. */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <string.h>

#define MOST_POINTS 4096

int main(void)
{
    cpSpace *space = cpSpaceNew();
    cpBody *ground = cpSpaceGetStaticBody(space);
    static cpVect points[MOST_POINTS];
    for (char kind[8]; scanf("%7s", kind) == 1;) {
        int count = 2;
        if (strcmp(kind, "line") != 0 && (scanf("%d", &count) != 1 || count > MOST_POINTS))
            return 1;
        for (int i = 0; i < count; i++)
            if (scanf("%lf %lf", &points[i].x, &points[i].y) != 2)
                return 1;

        cpSegmentQueryInfo hit;
        if (strcmp(kind, "convex") == 0)
            cpSpaceAddShape(space, cpPolyShapeNewRaw(ground, count, points, 0));
        else if (strcmp(kind, "loops") == 0)
            for (int i = 0; i < count; i++)
                cpSpaceAddShape(space,
                                cpSegmentShapeNew(ground, points[i], points[(i + 1) % count], 0));
        else if (cpSpaceSegmentQueryFirst(space, points[0], points[1], 0, CP_SHAPE_FILTER_ALL,
                                          &hit))
            printf("hit %f %f\n", hit.point.x, hit.point.y);
        else
            puts("free");
    }
    return 0;
}
