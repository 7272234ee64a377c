cimport cython

ctypedef int (*Number)(size_t) noexcept nogil
ctypedef void (*Close)(size_t) noexcept nogil
ctypedef size_t (*Item)(size_t) noexcept nogil
ctypedef size_t (*ItemAt)(size_t, int) noexcept nogil
ctypedef size_t (*ItemAtTwo)(size_t, int, int) noexcept nogil
ctypedef size_t (*ItemAtLong)(size_t, unsigned long) noexcept nogil
ctypedef unsigned int (*CodeAt)(size_t, int) noexcept nogil
ctypedef int (*TestAt)(size_t, int) noexcept nogil
ctypedef int (*Set)(size_t, float) noexcept nogil
ctypedef int (*Read)(size_t, size_t) noexcept nogil
ctypedef int (*ReadTwo)(size_t, size_t, size_t) noexcept nogil
ctypedef int (*ReadFour)(size_t, size_t, size_t, size_t, size_t) noexcept nogil
ctypedef int (*ReadAt)(size_t, int, size_t) noexcept nogil
ctypedef int (*ReadTwoAt)(size_t, int, size_t, size_t) noexcept nogil
ctypedef int (*ReadFourAt)(size_t, int, size_t, size_t, size_t, size_t) noexcept nogil
ctypedef int (*ReadName)(size_t, size_t, unsigned long, size_t) noexcept nogil
ctypedef unsigned long (*ReadText)(size_t, size_t, unsigned long) noexcept nogil
ctypedef unsigned long (*ReadAddress)(size_t, size_t, size_t, unsigned long) noexcept nogil

cdef size_t _entry(str name) except 0
cdef size_t _view(object buffer, object kind) except 0


@cython.final
cdef class Calls:
    cdef object buffer, memory
    cdef size_t out
    cdef float* floats
    cdef double* doubles
    cdef unsigned int* ints
    cdef Number char_count, text_mode, page_object_count, form_object_count, object_type
    cdef Number object_mark_id, object_mark_count, path_segment_count, segment_type
    cdef Number segment_closes, link_quad_count, annotation_count, annotation_type, is_transparent
    cdef Set set_text_size
    cdef Close close_annotation
    cdef Number tree_child_count, tag_child_count, clip_path_count
    cdef ItemAtTwo clip_segment
    cdef ItemAt tree_child, tag_child, annotation
    cdef CodeAt char_code
    cdef ItemAt char_object, page_object, path_segment
    cdef ReadAt char_box, char_matrix, link_quad
    cdef ReadFourAt char_ink
    cdef ReadTwoAt char_origin
    cdef TestAt tag_child_mark, char_is_generated, char_is_unmapped, clip_segment_count
    cdef Item text_font, link_action, object_clip
    cdef ReadText tag_type, tag_raw_type
    cdef ReadAddress action_address
    cdef Read link_box, text_size, object_matrix, set_object_matrix, stroke_width
    cdef ItemAtLong form_object, object_mark
    cdef ReadFour object_bounds, fill_color, stroke_color
    cdef ReadName mark_name
    cdef ReadTwo link_at, path_mode, segment_point
