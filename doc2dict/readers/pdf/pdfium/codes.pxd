cpdef bint is_space(unsigned int code) noexcept
cpdef bint is_seam(unsigned int before, unsigned int after) noexcept
cpdef bint is_accent(unsigned int code)
cpdef bint is_common(unsigned int code) noexcept
