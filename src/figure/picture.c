/* Not through gdk-pixbuf, whose newer savers drop the resolution and the compression that
 * publishers ask for. */
#include "figure/picture.h"

#include <math.h>
#include <png.h>
#include <tiffio.h>

#define METRES_PER_INCH 0.0254

/* At three bytes a pixel. */
static guint8 *copy_row(cairo_surface_t *image, int y, guint8 *row)
{
    const guint32 *pixels = (const guint32 *)(cairo_image_surface_get_data(image) +
                                              (gsize)y * cairo_image_surface_get_stride(image));
    const gsize width = cairo_image_surface_get_width(image);

    for (gsize x = 0; x < width; x++)
        memcpy(row + 3 * x, (guint8[]){pixels[x] >> 16, pixels[x] >> 8, pixels[x]}, 3);
    return row;
}

static void append_png(png_struct *png, png_byte *data, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), data, size);
}

static void flush_png(png_struct *png)
{
}

static gboolean write_png(png_struct *png, png_info *info, cairo_surface_t *image, guint dpi,
                          guint8 *row, const GrJob *job)
{
    if (setjmp(png_jmpbuf(png)))
        return FALSE;

    const int height = cairo_image_surface_get_height(image);
    const png_uint_32 per_metre = lround(dpi / METRES_PER_INCH);
    png_set_IHDR(png, info, cairo_image_surface_get_width(image), height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE); /* flat colours gain nothing */
    png_write_info(png, info);
    for (int y = 0; y < height; y++) {
        if (!gr_job_check(job, NULL))
            return FALSE;
        png_write_row(png, copy_row(image, y, row));
    }
    png_write_end(png, info);
    return TRUE;
}

GBytes *gr_picture_to_png(cairo_surface_t *image, guint dpi, const GrJob *job)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autofree guint8 *row = g_malloc_n(cairo_image_surface_get_width(image), 3);
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);

    if (info)
        png_set_write_fn(png, bytes, append_png, flush_png);
    const gboolean written = info && write_png(png, info, image, dpi, row, job);
    png_destroy_write_struct(&png, &info);
    return written ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

/* libtiff's file is a GMemoryOutputStream, which it never reads. */
static tmsize_t read_tiff(thandle_t stream, void *data, tmsize_t size)
{
    return 0;
}

static tmsize_t write_tiff(thandle_t stream, void *data, tmsize_t size)
{
    return g_output_stream_write(stream, data, size, NULL, NULL);
}

static toff_t size_of_tiff(thandle_t stream)
{
    return g_memory_output_stream_get_data_size(stream);
}

static toff_t seek_tiff(thandle_t stream, toff_t offset, int whence)
{
    const toff_t base = whence == SEEK_END   ? size_of_tiff(stream)
                        : whence == SEEK_CUR ? (toff_t)g_seekable_tell(stream)
                                             : 0;
    return g_seekable_seek(stream, (goffset)(base + offset), G_SEEK_SET, NULL, NULL) ? base + offset
                                                                                     : (toff_t)-1;
}

static int close_tiff(thandle_t stream)
{
    return g_output_stream_close(stream, NULL, NULL) ? 0 : -1;
}

GBytes *gr_picture_to_tiff(cairo_surface_t *image, guint dpi, const GrJob *job)
{
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    g_autofree guint8 *row = g_malloc_n(cairo_image_surface_get_width(image), 3);
    const int height = cairo_image_surface_get_height(image);
    TIFF *tiff = TIFFClientOpen("figure", "w", stream, read_tiff, write_tiff, seek_tiff, close_tiff,
                                size_of_tiff, NULL, NULL);
    if (!tiff)
        return NULL;

    gboolean written =
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, cairo_image_surface_get_width(image)) &&
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height) &&
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8) &&
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 3) &&
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB) &&
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW) &&
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 256) &&
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH) &&
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, (double)dpi) &&
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, (double)dpi);
    for (int y = 0; written && y < height; y++)
        written =
            gr_job_check(job, NULL) && TIFFWriteScanline(tiff, copy_row(image, y, row), y, 0) == 1;
    written = written && TIFFFlush(tiff);
    TIFFClose(tiff);
    return written ? g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream)) : NULL;
}
